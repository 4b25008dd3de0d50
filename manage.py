#!/usr/bin/env python
from tienlen_site.cli import main

if __name__ == "__main__":
    main()
