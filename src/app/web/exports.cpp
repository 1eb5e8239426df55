#include <map>
#include <set>

#include <emscripten/emscripten.h>
#include <emscripten/heap.h>
#include <nlohmann/json.hpp>

#include "app/frame_stats.hpp"
#include "app/opening.hpp"
#include "app/session.hpp"
#include "audio/packed_bank.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "gpu/webgl/webgl_device.hpp"
#include "gpu/webgpu/browser_device.hpp"
#include "platform/web/keys.hpp"

// What web/engine.js calls. Each function's first argument is the Page that `page_create` returned.
// One that returns text returns null, or else the reason why it failed.
namespace lowbeam {
namespace {

constexpr const char* canvas_key = "!canvas";

struct Page {
  Options options;
  std::unique_ptr<Storage> storage;
  std::unique_ptr<gpu::Device> device;
  std::unique_ptr<Session> session;
  Input input;
  Display display{.visible = false};
  Feedback feedback;
  std::shared_ptr<const EngineBank> sent_loops;
  std::vector<float> packed_loops;
  FrameStats stats{600};
  std::map<std::string, std::string, std::less<>> files;  // gathered for `page_open_file`
  std::set<std::string> lacking_files;
  std::optional<World> first_world;  // opened before the start
  NamedFile kept_file;
  std::string reply;

  const char* attempt(const auto& action) {
    try {
      action();
      return nullptr;
    } catch (const std::exception& error) {
      reply = error.what();
      return reply.c_str();
    }
  }
};

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE Page* page_create() { return new Page; }
EMSCRIPTEN_KEEPALIVE void page_destroy(Page* page) { delete page; }

EMSCRIPTEN_KEEPALIVE const char* page_set_option(Page* page, const char* name, const char* value) {
  return page->attempt([&] {
    page->session ? page->session->set_option(name, value) : page->options.set(name, value);
  });
}

// Returns where its bytes are to be put.
EMSCRIPTEN_KEEPALIVE char* page_add_file(Page* page, const char* name, size_t size) {
  return (page->files[name] = std::string(size, '\0')).data();
}

EMSCRIPTEN_KEEPALIVE void page_forget_files(Page* page) { page->files.clear(); }

// From the files that were added. Whatever it returns, it has failed if any are then lacking.
// `wanted` is "world", "car", or empty for anything.
EMSCRIPTEN_KEEPALIVE const char* page_open_file(Page* page, const char* name, const char* wanted) {
  page->lacking_files.clear();
  const auto read = [&](std::string_view beside) {
    const auto found = page->files.find(beside);
    if (found != page->files.end()) return found->second;
    page->lacking_files.emplace(beside);
    return std::string();
  };
  return page->attempt([&] {
    Opened opened =
        open_file(name, page->files[name], read, page->session ? Options{} : page->options);
    if (!page->lacking_files.empty()) return;
    const std::string_view kind = wanted;
    if ((kind == "world" && !opened.world) || (kind == "car" && !opened.car)) {
      throw InputError("{}: not a {}", name, kind);
    }
    if (page->session) {
      put_in_play(std::move(opened), page->session->game());
    } else if (opened.car) {
      page->options.car = std::move(*opened.car);
      page->options.given.emplace_back("car");
    } else {
      page->first_world = std::move(opened.world);
    }
  });
}

EMSCRIPTEN_KEEPALIVE void page_notify(Page* page, const char* text) {
  page->session->game().notify(text);
}

// Returns the size in bytes of a file for the player to keep. The two calls below give it.
EMSCRIPTEN_KEEPALIVE size_t page_take_kept_file(Page* page) {
  page->kept_file = std::exchange(page->session->game().errands.to_keep, {}).value_or(NamedFile{});
  return page->kept_file.bytes.size();
}
EMSCRIPTEN_KEEPALIVE const char* page_kept_name(Page* page) { return page->kept_file.name.c_str(); }
EMSCRIPTEN_KEEPALIVE const char* page_kept_bytes(Page* page) {
  return page->kept_file.bytes.data();
}

// Returns JSON.
EMSCRIPTEN_KEEPALIVE const char* page_lacking_files(Page* page) {
  page->reply = nlohmann::ordered_json(page->lacking_files)
                    .dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  return page->reply.c_str();
}

EMSCRIPTEN_KEEPALIVE const char* page_start(Page* page, const char* wanted, bool is_phone,
                                            float memory_gb, int cores, bool can_fill_screen,
                                            bool adapts, bool shows_interface, bool saves) {
  return page->attempt([&] {
    if (saves) page->storage = open_storage();
    const std::string world = *wanted != 0 ? wanted : usual_world(page->storage.get());
    const std::string_view json = find_file(built_in_worlds(), lower_case(world));
    if (json.empty() && !page->first_world) {
      throw InputError("there is no world \"{}\". {}", world, list_built_in_worlds());
    }
    page->session = std::make_unique<Session>(
        page->first_world ? std::move(*page->first_world) : open_world(json, world, page->options),
        page->options,
        Host{{is_phone, memory_gb, cores},
             adapts,
             {false, can_fill_screen, shows_interface, page->storage.get()}});
    if (is_phone) page->input.hands = Hands::Touch;
  });
}

EMSCRIPTEN_KEEPALIVE void page_use_webgpu(Page* page, const char* name) {
  gpu::DeviceInfo info;
  describe_by_name(info, name);
  page->device = std::make_unique<gpu::BrowserDevice>(info, canvas_key);
  page->session->use_device(page->device.get());
}

EMSCRIPTEN_KEEPALIVE bool page_use_webgl(Page* page) {
  page->device = gpu::open_webgl_device(canvas_key);
  page->session->use_device(page->device.get());
  return page->device != nullptr;
}

// Returns whether the same API is worth another try.
EMSCRIPTEN_KEEPALIVE bool page_lose_device(Page* page) {
  page->session->use_device(nullptr);
  page->device.reset();
  return page->session->survive_device_loss();
}

EMSCRIPTEN_KEEPALIVE void page_set_display(Page* page, int width, int height, float pixel_ratio,
                                           float left, float top, float right, float bottom,
                                           bool visible) {
  page->display = {{width, height}, pixel_ratio, {left, top, right, bottom}, visible};
  if (page->display.visible) return;
  page->input.release_all();
  page->session->frame(page->input, page->display, 0);
}

// `label` is empty where it is not known.
EMSCRIPTEN_KEEPALIVE void page_label_key(Page* page, const char* code, const char* label) {
  const std::optional<Button> key = key_at(code);
  if (key && *key < Button::Up && *label != 0) {
    page->input.key_labels[static_cast<size_t>(*key)] = label;
  }
}

// Returns whether the game has a use for the key.
EMSCRIPTEN_KEEPALIVE bool page_set_key(Page* page, const char* code, const char* label, bool down) {
  const std::optional<Button> key = key_at(code);
  if (!key) return false;
  page->input.set(*key, down);
  page_label_key(page, code, label);
  return true;
}

EMSCRIPTEN_KEEPALIVE void page_set_pad(Page* page, uint32_t buttons, float left_x, float left_y,
                                       float right_x, float right_y, float left_trigger,
                                       float right_trigger) {
  set_pad_buttons(page->input, buttons);
  page->input.set_axes({left_x, left_y}, {right_x, right_y}, left_trigger, right_trigger);
}

// `buttons` is a PointerEvent's.
EMSCRIPTEN_KEEPALIVE void page_set_mouse(Page* page, float x, float y, uint32_t buttons) {
  page->input.move_mouse({x, y});
  page->input.set(Button::MouseLeft, (buttons & 1) != 0);
  page->input.set(Button::MouseRight, (buttons & 2) != 0);
  page->input.set(Button::MouseMiddle, (buttons & 4) != 0);
}

// Returns whether the game has a use for it. While driving, it is left to scroll the page.
EMSCRIPTEN_KEEPALIVE bool page_scroll(Page* page, float notches) {
  page->input.scroll += notches;
  return page->session->is_paused();
}

EMSCRIPTEN_KEEPALIVE void page_touch(Page* page, uint32_t finger, float x, float y) {
  page->input.touch(finger, {x, y});
}
EMSCRIPTEN_KEEPALIVE void page_lift(Page* page, uint32_t finger, bool cancelled) {
  page->input.lift(finger, cancelled);
}
EMSCRIPTEN_KEEPALIVE void page_release_all(Page* page) { page->input.release_all(); }

EMSCRIPTEN_KEEPALIVE void page_paint_ahead(Page* page) { page->session->paint_ahead(); }
EMSCRIPTEN_KEEPALIVE bool page_work_ahead(Page* page) { return page->session->work_ahead(); }

EMSCRIPTEN_KEEPALIVE double page_frame_interval_s(Page* page) {
  return page->session->frame_interval_s(page->input);
}

// Returns what came of it, as the bits of `Outcome` in web/engine.js.
EMSCRIPTEN_KEEPALIVE uint32_t page_frame(Page* page, double elapsed_s, double last_frame_ms) {
  Session& session = *page->session;
  Requests requests;
  const char* failure = page->attempt([&] {
    const double start_ms = emscripten_get_now();
    requests = session.frame(page->input, page->display, elapsed_s);
    page->input.end_frame();
    if (session.drew_last_frame()) {
      page->stats.add(emscripten_get_now() - start_ms, last_frame_ms, session.occluded_fraction(),
                      page->device->counters());
    }
  });
  auto& errands = session.game().errands;
  uint32_t bits = 0;
  for (const bool bit : {failure != nullptr, std::exchange(errands.to_open, {}).has_value(),
                         errands.to_keep.has_value(), requests.save_picture,
                         requests.toggle_fullscreen, session.drew_last_frame()}) {
    bits = bits << 1 | static_cast<uint32_t>(bit);
  }
  return bits;
}
EMSCRIPTEN_KEEPALIVE const char* page_failure(Page* page) { return page->reply.c_str(); }

EMSCRIPTEN_KEEPALIVE const SoundScene* page_hear(Page* page) { return &page->session->hear(); }
EMSCRIPTEN_KEEPALIVE size_t page_sound_scene_bytes(Page* /*page*/) { return sizeof(SoundScene); }

// Returns the size in bytes of the car's recorded loops, or -1 if they are those last packed.
EMSCRIPTEN_KEEPALIVE int page_pack_new_loops(Page* page) {
  const std::shared_ptr<const EngineBank>& loops = page->session->drive().car().voice.recorded;
  if (loops == page->sent_loops) return -1;
  page->sent_loops = loops;
  page->packed_loops = loops ? pack(*loops) : std::vector<float>{};
  return static_cast<int>(std::span(page->packed_loops).size_bytes());
}
EMSCRIPTEN_KEEPALIVE const float* page_packed_loops(Page* page) {
  return page->packed_loops.data();
}

// Returns whether a gamepad should rumble.
EMSCRIPTEN_KEEPALIVE bool page_feel(Page* page) {
  page->feedback = page->session->feel();
  return page->input.hands == Hands::Gamepad &&
         page->feedback.heavy_rumble + page->feedback.light_rumble > 0;
}
EMSCRIPTEN_KEEPALIVE float page_heavy_rumble(Page* page) { return page->feedback.heavy_rumble; }
EMSCRIPTEN_KEEPALIVE float page_light_rumble(Page* page) { return page->feedback.light_rumble; }

EMSCRIPTEN_KEEPALIVE void page_advance(Page* page, double seconds, bool scripted, float steer,
                                       float throttle, float brake, bool handbrake) {
  Drive& drive = page->session->drive();
  if (scripted) {
    drive.on_autopilot = false;
    drive.controls = {.steer = steer,
                      .throttle = throttle,
                      .brake = brake,
                      .handbrake = handbrake,
                      .high_beam = drive.controls.high_beam,
                      .assists = drive.controls.assists};
  }
  drive.skip(seconds);
}

// Returns JSON.
EMSCRIPTEN_KEEPALIVE const char* page_stats(Page* page) {
  Session& session = *page->session;
  nlohmann::ordered_json report = report_drive(session.drive().simulation());
  if (page->device) report.update(page->stats.report(*page->device));
  report["heap_bytes"] = emscripten_get_heap_size();
  report["car"] = session.drive().car().name;
  report["frames"] = page->stats.frames();
  report["quality"] = tiers[session.governor().tier()].name;
  report["render_scale"] = session.render_scale();
  report["in_menu"] = session.is_paused();
  const Ui& ui = session.game().ui();
  report["world"] = session.game().world().file.name;
  report["notice"] = session.game().notice();
  report["screen"] = session.game().screen().name();
  nlohmann::ordered_json& buttons = report["buttons"] = nlohmann::ordered_json::object();
  for (const Ui::Control& target : ui.tap_targets()) {
    const Vec2 place = target.box.centre() / ui.canvas.size();
    buttons[target.label] = {place.x, place.y};
  }
  page->reply = report.dump(-1, ' ', false, nlohmann::ordered_json::error_handler_t::replace);
  return page->reply.c_str();
}

}  // extern "C"

}  // namespace lowbeam
