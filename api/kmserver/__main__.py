from kmserver.cli import main

main()
