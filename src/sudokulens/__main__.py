from sudokulens.cli.app import main

main()
