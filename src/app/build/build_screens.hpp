#pragma once

#include <memory>

#include "app/screen.hpp"

namespace lowbeam {
class Storage;
}

// The name of each of these screens begins with "build".
namespace lowbeam::build {

// Stops the drive, and edits its world.
std::unique_ptr<Screen> build_screen();
// Saving, sharing and naming.
std::unique_ptr<Screen> menu_screen();
// What to build on: this world, blank land, a built-in world, a file, or one on the shelf.
std::unique_ptr<Screen> shelf_screen();
// Offers back the work that an earlier run left unsaved. Null if there is none.
std::unique_ptr<Screen> recovery_screen(Storage& storage);

// The builder's camera and light, for each of them. It leaves the moment alone if nothing is being
// built.
void dress_for_building(Game& game, Snapshot& moment);

}  // namespace lowbeam::build
