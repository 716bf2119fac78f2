from puzzlemill.cli import main

main()
