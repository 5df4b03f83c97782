#!/usr/bin/env bash
# Builds the Dockerfile, and leaves the image localhost/tilewire in build/deploy/images for the steps that run it.
# shellcheck source=tests/deploy/common.sh
source "$(dirname "$0")/common.sh"
store=$kept/images

rm -rf --one-file-system "$store"
make_base trixie
echo "Building the image, which takes a few minutes"
check "the Dockerfile builds" quietly buildah build --pull-never --isolation chroot --format docker \
  --build-arg BASE=localhost/base --tag localhost/tilewire .
