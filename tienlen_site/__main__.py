from tienlen_site.cli import main

main()
