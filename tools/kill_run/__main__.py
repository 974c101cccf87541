from tools.kill_run.soak import main

if __name__ == "__main__":
    main()
