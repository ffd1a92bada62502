package term

func startGuard() (stop func()) { return func() {} }

// GuardIfAsked does nothing on Windows, where the shell resets the console's modes itself.
func GuardIfAsked() {}
