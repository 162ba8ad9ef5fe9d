# shellcheck shell=bash
# A Windows Python under Wine. What makes up for Wine's gaps is kept here, and none of it is shipped.

export WINEPREFIX=$SCRATCH/wine WINEDEBUG=-all
export WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe=;winedbg.exe=" # No downloads, menus or debugger.
export LC_ALL=C.UTF-8 # Or Wine can't name a file with an accent.
export WINEPATH=Z:$SCRATCH/windows/Library/bin
unset DISPLAY WAYLAND_DISPLAY

set_up_wine() {
  from_debian wine wine64 binutils-mingw-w64-x86-64
  from_conda_forge "$SCRATCH/windows" --platform win-64 python=3.12
  wine wineboot --init
  wine winecfg -v win10
  wine reg add 'HKCU\Software\Wine\Drivers' /v Graphics /d null /f # Windows can open with no screen.

  # Wine 8 aborts in this optional module.
  rm "$SCRATCH/windows/DLLs/_wmi.pyd"
  # And in this function, which Python does without if it is absent.
  echo "import _winapi; vars(_winapi).pop('CopyFile2', None)" >"$SCRATCH/windows/Lib/site-packages/wine.pth"
  # It also lacks the library from which wheels written in Rust take their random numbers.
  printf 'LIBRARY bcryptprimitives.dll\nEXPORTS\nProcessPrng = advapi32.SystemFunction036\n' >"$SCRATCH/random.def"
  x86_64-w64-mingw32-as -o "$SCRATCH/empty.o" /dev/null
  x86_64-w64-mingw32-ld --shared --entry 0 "$SCRATCH/empty.o" "$SCRATCH/random.def" \
    -o "$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
}

# Installs Windows wheels in the folder that is named first.
windows_wheels() {
  .venv/bin/pip install --quiet --no-compile --platform win_amd64 --python-version 3.12 --only-binary :all: --target "$@"
}

# Windows programs get pipes, since Wine can't hand them every kind of stream. The pipe's end is not waited
# for: a program that is killed as it starts can leave Wine's console behind, with the pipe open.
windows_python() {
  : | wine "$SCRATCH/windows/python.exe" "$@" > >(cat) 2>&1
}
