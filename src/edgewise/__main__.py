"""`python -m edgewise`."""

from edgewise.cli import main

if __name__ == "__main__":
    main(prog_name="edgewise")
