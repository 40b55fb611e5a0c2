"""The functions that `edgewise` exports: models by default, paths and plain strings accepted."""
