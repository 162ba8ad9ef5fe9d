from pifia.cli.desktop import main

main()
