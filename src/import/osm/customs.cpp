#include "import/osm/customs.hpp"

#include <algorithm>
#include <array>

namespace lowbeam::osm {
namespace {

struct Box {
  double south, north, west, east;

  bool holds(LatLon place) const {
    return place.latitude >= south && place.latitude <= north && place.longitude >= west &&
           place.longitude <= east;
  }
};

constexpr auto keeping_left = std::to_array<Box>({
    {49.8, 61, -11, 1.45},           // Britain and Ireland
    {51.2, 53.2, 1, 1.9},            // East Anglia
    {49.1, 49.8, -2.8, -1.98},       // the Channel Islands
    {35.7, 36.2, 14.1, 14.7},        // Malta
    {34.5, 35.8, 32.2, 34.7},        // Cyprus
    {30, 41.6, 130.95, 146},         // Japan
    {30, 34.7, 129.2, 131},          //   Kyushu
    {41.3, 45.6, 139.3, 146},        //   Hokkaido
    {24, 30, 123.5, 131},            //   Ryukyu
    {22.15, 22.51, 113.83, 114.45},  // Hong Kong
    {22.1, 22.215, 113.52, 113.6},   // Macao
    {-48, -10, 112, 160},            // Australia
    {-48, -33, 166, 179},            // New Zealand
    {-20, -15.5, 176.5, 180},        // Fiji
    {-11, 5, 95, 163},               // Indonesia, New Guinea and the Solomons
    {5, 7.1, 95, 119.3},             // northern Malaysia and Brunei
    {7, 14.4, 98.2, 102.4},          // Thailand
    {14.4, 17.85, 98.5, 104.7},      //   its middle and east
    {17.85, 20.3, 97.9, 101},        //   its north
    {5.8, 28, 66, 92.3},             // India, Sri Lanka, Bangladesh and Bhutan
    {24, 28, 92, 94.6},              //   Assam
    {28, 30.4, 66.3, 84.5},          //   with Nepal and Pakistan
    {30.4, 35, 71, 79},              //   Punjab and Kashmir
    {-35, -17.3, 11, 41},            // southern Africa
    {-17.3, -12.3, 22, 41},          // Zambia, Malawi and Mozambique
    {-12.3, 4, 30.7, 41.5},          // Tanzania, Kenya and Uganda
    {-20.6, -19.9, 57.2, 57.9},      // Mauritius
    {17.6, 18.6, -78.5, -76.1},      // Jamaica
    {23.4, 27.3, -79.3, -74},        // the Bahamas
    {10, 14.2, -61.95, -59.3},       // Trinidad to Saint Lucia and Barbados
    {4, 8.3, -59.8, -54.1},          // Guyana and Suriname
});

constexpr Box normandy{49, 50.3, 0.3, 1.5};

}  // namespace

bool drives_on_left_at(LatLon place) {
  return !normandy.holds(place) &&
         std::ranges::any_of(keeping_left, [&](const Box& box) { return box.holds(place); });
}

Vernacular vernacular_at(LatLon place) {
  if (Box{26, 72, -170, -50}.holds(place) || Box{-48, -20, 112, 179}.holds(place)) {
    return Vernacular::American;
  }
  if (Box{-11, 46, 66, 150}.holds(place)) return Vernacular::Eastern;
  if (Box{45.8, 51, 5.5, 30}.holds(place)) return Vernacular::Alpine;
  return std::abs(place.latitude) > 46 ? Vernacular::Northern : Vernacular::Southern;
}

}  // namespace lowbeam::osm
