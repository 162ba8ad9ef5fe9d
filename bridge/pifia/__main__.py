from pifia.cli import main

main()
