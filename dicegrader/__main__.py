from dicegrader.cli import main

main()
