# shellcheck shell=bash
# Builds the packages of the C, Python and C# clients, in build/packages. It needs packages.sh, and libtilewire.
# shellcheck disable=SC2154  # packages.sh sets those variables.

package_folder=build/packages
dotnet_package=dotnet-sdk=8
python_packages=(python3-build python3-setuptools python3-venv python3-wheel)

# Puts .NET's SDK on the PATH, or returns false. It tries the PATH, and then micromamba. Debian has none.
find_dotnet() {
  export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
  # Otherwise the compiler and MSBuild leave servers running.
  export MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false
  if command -v dotnet >/dev/null && dotnet --list-sdks | grep '^8\.' >/dev/null; then return; fi
  conda_install dotnet $dotnet_package || return
  export DOTNET_ROOT=$tool_cache/dotnet/lib/dotnet
  PATH=$DOTNET_ROOT:$PATH
}

need_dotnet() {
  find_dotnet || { echo "This needs the SDK of .NET 8, or micromamba to get it." >&2 && exit 1; }
}

# install_c BUILD_FOLDER NAME: installs the C library, without symbols, into a folder of that name among the packages.
install_c() {
  rm -rf "${package_folder:?}/$2"
  cmake --install "$1" --component c --strip --prefix "$package_folder/$2" >/dev/null
}

package_c() {
  local name
  name=tilewire-c-linux-$(uname -m)
  install_c build "$name"
  tar --create --gzip --owner 0 --group 0 --file "$package_folder/$name.tar.gz" --directory "$package_folder" "$name"
  echo "$package_folder/$name.tar.gz"
}

# make_wheel LIBRARY NAME_IN_THE_WHEEL NOTICES PLATFORM_TAG
make_wheel() {
  need "${python_packages[@]}"
  local work=build/wheel
  # A wheel of an earlier version would make `pip install *.whl` fail.
  rm -rf $work "$package_folder"/tilewire-*-"$4".whl
  cp -r client-sdk/python $work
  cp "$1" "$work/tilewire/$2"
  cp "$3" $work/tilewire/notices.txt
  printf '[bdist_wheel]\nplat_name = %s\n' "$4" >$work/setup.cfg
  /usr/bin/python3 -m build --wheel --no-isolation --outdir "$package_folder" $work >$work/log 2>&1 ||
    { cat $work/log >&2 && return 1; }
  ls "$package_folder"/tilewire-*-"$4".whl
}

package_python() {
  package_c >/dev/null
  local glibc
  glibc=$(getconf GNU_LIBC_VERSION | sed 's/.* //; s/\./_/')
  make_wheel "$package_folder/tilewire-c-linux-$(uname -m)/lib/libtilewire.so" libtilewire.so \
    build/bin/tilewire.notices.txt "manylinux_${glibc}_$(uname -m)"
}

# The package gets the library for Windows too, if `package_windows` has made it.
package_csharp() {
  package_c >/dev/null
  local work=$PWD/build/csharp/package processor
  processor=$(uname -m | sed 's/x86_64/x64/; s/aarch64/arm64/')
  rm -rf "$work"
  install -D "$package_folder/tilewire-c-linux-$(uname -m)/lib/libtilewire.so" \
    "$work/runtimes/linux-$processor/native/libtilewire.so"
  cp build/bin/tilewire.notices.txt "$work/notices-linux.txt"
  if [[ -d $package_folder/tilewire-windows-x86_64 ]]; then
    install -D "$package_folder/tilewire-windows-x86_64/bin/tilewire.dll" "$work/runtimes/win-x64/native/tilewire.dll"
    cp build/windows/bin/tilewire.notices.txt "$work/notices-windows.txt"
  fi
  dotnet pack client-sdk/csharp --output "$package_folder" --verbosity quiet -property:NativeFolder="$work"
  ls "$package_folder"/Tilewire.Client.*.nupkg
}

package_windows() {
  local name=tilewire-windows-x86_64
  install_c build/windows $name
  cmake --install build/windows --component runtime --strip --prefix "$package_folder/$name" >/dev/null
  (cd "$package_folder" && cmake -E tar cf $name.zip --format=zip $name)
  echo "$package_folder/$name.zip"
  make_wheel "$package_folder/$name/bin/tilewire.dll" tilewire.dll build/windows/bin/tilewire.notices.txt win_amd64
}
