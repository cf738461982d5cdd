// The two things that the window can show. Each saves to files whose names start with `stem`.
#pragma once

#include "io/dataset.hpp"
#include "io/scene/scene.hpp"
#include "window.hpp"

namespace argand::viewer {

std::unique_ptr<Page> explorer(const Device& gpu, io::SceneFile file, std::string stem);

/// `picture` has the shape (rows, columns[, channels]), and finite floats with 1 for white.
std::unique_ptr<Page> filter_view(const Device& gpu, io::Dataset picture, std::string name, std::string stem);

}  // namespace argand::viewer
