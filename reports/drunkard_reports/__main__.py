import gc

gc.set_threshold(100_000)  # the imports, and later millions of tuples, live long and hold no cycles

from drunkard_reports.cli.main import main  # noqa: E402

if __name__ == "__main__":
    main()
