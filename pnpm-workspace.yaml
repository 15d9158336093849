packages:
  - packages/*
  - apps/*

# These ship their binaries in platform packages and work without an install script.
ignoredBuiltDependencies:
  - deno
  - esbuild
