"""`python -m sdscan`."""

from sdscan.cli import main

if __name__ == "__main__":
    main()
