"""`python -m sdscan`."""

from sdscan.cli.main import main

if __name__ == "__main__":
    main()
