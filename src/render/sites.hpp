#pragma once

#include "render/lettering.hpp"
#include "render/stage.hpp"

namespace lowbeam {

// Stations and towns: each is one mesh, one run of lettering, and its lights.
class SiteDrawer {
 public:
  SiteDrawer(Stage& stage, Signwriter& signwriter, std::span<const Site> sites);

  void gather(Sight& sight) const;

 private:
  struct Entry {
    const Site* site;
    Batch* solid;
    Batch* lettering;
    Batch* in_beams;
    Batch* in_sun;
    Batch* roofs;
    std::vector<Rectangle> footprints;
  };

  static void gather_lights(Sight& sight, const Site& site);

  std::vector<Entry> entries_;
};

}  // namespace lowbeam
