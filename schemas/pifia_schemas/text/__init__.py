"""How things read: packs, steps and Resolutions in words. The sentences themselves are in `lang`."""
