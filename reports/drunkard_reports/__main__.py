from drunkard_reports._cli.main import main

main()
