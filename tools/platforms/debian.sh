# shellcheck shell=bash
# Debian's packages and sources for another system, kept in $build so that this machine stays as it is.
# The caller sets $build and $prefix, and for the builds $toolchain and $triplet.
# shellcheck disable=SC2154,SC2164 # It also sets -e.

# private_apt ARCHITECTURE ARGUMENT...
private_apt() {
  local apt=(apt-get -qq -o "APT::Architecture=$1" -o "APT::Architectures=$1" -o APT::Sandbox::User="$(id -un)"
    -o Dir::State="$build/apt" -o Dir::State::status=/dev/null -o Dir::Cache="$build/apt"
    -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$build/apt/sources")
  if [[ ! -d $build/apt/lists ]]; then
    mkdir -p "$build"/apt/{sources,lists/partial}
    sed 's/^Types: deb$/& deb-src/' /etc/apt/sources.list.d/debian.sources >"$build/apt/sources/debian.sources"
    sed -n '1,/^$/{s/^Types: .*/Types: deb-src/; s/^Suites: .*/Suites: trixie/; p}' /etc/apt/sources.list.d/debian.sources \
      >"$build/apt/sources/later.sources"
    "${apt[@]}" update
  fi
  "${apt[@]}" "${@:2}"
}

# from_source PACKAGE[/SUITE] COMMAND... runs the command in that package's source folder, unless it has succeeded before.
from_source() {
  local folder=$build/sources/${1%/*}
  [[ ! -e $folder.done ]] || return 0
  echo "Building $1"
  rm -rf "$folder"
  mkdir -p "$folder"
  (
    set -E
    trap 'tail -n 30 "$folder.log" >&3' ERR
    cd "$folder"
    if [[ $1 == */* ]]; then # Another release's patches are not for this one.
      private_apt "$(dpkg --print-architecture)" source --tar-only "$1"
      tar --extract --file ./*.orig.tar.*
    else
      private_apt "$(dpkg --print-architecture)" source --target-release bookworm "$1"
    fi
    cd ./*/
    "${@:2}"
  ) 3>&2 >"$folder.log" 2>&1
  touch "$folder.done"
  rm -rf "$folder"
}

# These libraries are only linked and tested against, so they are built for speed of building.
by_cmake() {
  cmake -S . -B out -G Ninja --toolchain "$toolchain" -DCMAKE_INSTALL_PREFIX="$prefix" -DCMAKE_BUILD_TYPE=None \
    -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "$@"
  cmake --build out --target install
}

by_configure() {
  ./configure --host="$triplet" --prefix="$prefix" --disable-shared --disable-dependency-tracking --with-pic CFLAGS=-O0 "$@"
  make --jobs "$(nproc)" install
}

# borrow_headers NAME... gives the other system this machine's copies of libraries that are headers alone.
borrow_headers() {
  mkdir -p "$prefix/include"
  for name in "$@"; do cp -r "/usr/include/$name" "$prefix/include"; done
}

# What the library needs.
build_library_dependencies() {
  from_source fmtlib by_cmake -DFMT_TEST=OFF -DFMT_DOC=OFF
  from_source highway by_cmake -DHWY_ENABLE_CONTRIB=OFF -DHWY_ENABLE_EXAMPLES=OFF -DHWY_ENABLE_TESTS=OFF
  cp -r /usr/include/hwy/contrib "$prefix/include/hwy" # Its mathematics is headers alone.
  from_source gmp build_gmp
  from_source mpfr4 by_configure --with-gmp="$prefix" --enable-thread-safe
  borrow_headers vulkan vk_video
}

build_gmp() {
  autoreconf --install # Debian's patches change what `configure` is made from.
  by_configure --disable-assembly CC_FOR_BUILD=cc
}
