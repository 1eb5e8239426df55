#include "mesh/city/sign_words.hpp"

#include "mesh/city/facade.hpp"

namespace lowbeam {
namespace {

using Words = std::array<std::string_view, 12>;

constexpr std::array<Words, 6> trades{{{"BAR", "CLUB", "HOTEL", "DISCO", "ARCADE", "KARAOKE",
                                        "JAZZ", "LOUNGE", "CINEMA", "LIVE", "SAUNA", "POOL"},
                                       {"TEA", "RAMEN", "NOODLE", "SUSHI", "GRILL", "CAFE", "DINER",
                                        "EAT", "DUMPLING", "BAKERY", "WOK", "CURRY"},
                                       {"INK", "MART", "PAWN", "AUDIO", "REPAIR", "BOOKS", "OPTIC",
                                        "LAUNDRY", "VIDEO", "OPEN", "CLINIC", "TOYS"},
                                       {"BIO", "BANK", "DATA", "CORP", "AIR", "LABS", "TRUST",
                                        "MEDIA", "NET", "GROUP", "TOWER", "LIFE"},
                                       {"OIL", "STEEL", "CARGO", "DEPOT", "WORKS", "TYRES", "ICE",
                                        "MARINE", "GLASS", "PARTS", "FREIGHT", "MILL"},
                                       {"INN", "CAFE", "BAKERY", "FISH", "WINE", "BISTRO", "BOOKS",
                                        "HOTEL", "GELATO", "GROCER", "FLOWERS", "CHEMIST"}}};
constexpr std::array<std::string_view, 6> emblems{")<*!", "(>(!", "+<*!", "****", "**!!", "()<*"};

constexpr std::array<std::string_view, 24> openings{
    "KA", "ZU", "MO", "VEL", "OR",  "NY",  "TA", "SO",  "LU", "HEX", "YO",  "RU",
    "AZ", "KO", "NE", "VO",  "DRA", "ISH", "UM", "PEL", "JU", "BRI", "OKA", "SEN"};
constexpr std::array<std::string_view, 19> endings{"RO",  "MEI", "VA", "XA",  "LUN", "ZO",  "DAI",
                                                   "RIX", "NAI", "MO", "TEK", "SHU", "VEN", "LO",
                                                   "QUA", "RAN", "BO", "ZEN", "DRU"};

}  // namespace

void SignText::append(std::string_view letters) {
  for (const char letter : letters.substr(0, glyphs.size() - count)) {
    glyphs[count++] = static_cast<uint8_t>(sign_alphabet.find(letter));
  }
}

SignText invent_text(Random& random, Trade trade, size_t room, bool tubes) {
  constexpr std::string_view script = sign_alphabet.substr(sign_alphabet.find('a'));
  SignText text;
  room = std::min(room, text.glyphs.size());
  if (tubes && trade <= Trade::Shop && room <= 7 && random.chance(0.3f)) {
    while (text.count < std::min<size_t>(room, 5)) text.append({&one_of(script, random), 1});
    return text;
  }
  const Words& words = trades[static_cast<size_t>(trade)];
  const std::string_view opening = one_of(openings, random);
  const std::string_view ending = one_of(endings, random);
  std::string_view word = one_of(words, random);
  if (word.size() > room) word = words[0];
  const size_t name = opening.size() + ending.size();
  const bool is_firm = trade == Trade::Firm || trade == Trade::Works;
  const bool both = name + 1 + word.size() <= room;
  if (both || (name <= room && random.chance(is_firm ? 0.9f : 0.5f))) {
    text.append(opening);
    text.append(ending);
  }
  if (both) text.append(" ");
  if (both || text.count == 0) text.append(word);
  if (tubes && text.count < room && random.chance(0.45f)) {
    text.append({&one_of(emblems[static_cast<size_t>(trade)], random), 1});
  }
  return text;
}

}  // namespace lowbeam
