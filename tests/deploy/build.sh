#!/usr/bin/env bash
# Builds the Dockerfile, and leaves the image localhost/tilewire in build/deploy/images for the steps that run it.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
store=$kept/images

# The tutorial's command runs as it is typed, with buildah in the place of Docker.
docker() {
  buildah "$1" --pull-never --isolation chroot --format docker --build-arg BASE=localhost/base "${@:2}"
}
typed=$(block docs/tutorial.md sh 'docker build')

rm -rf --one-file-system "$store"
make_base trixie
echo "Building the image, which takes a few minutes"
check "the Dockerfile builds" quietly eval "$typed"
