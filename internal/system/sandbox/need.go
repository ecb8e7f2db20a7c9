package sandbox

// Need is what a sandbox must allow for, which not every backend can.
type Need struct {
	// PartOfATree is set when the paths lie in a folder that must stay writable, as locks do.
	PartOfATree bool
	// Nesting is set when the command starts a sandbox of its own.
	Nesting bool
}

// Backends returns those that meet the need, on whichever system they are found.
func (n Need) Backends() []Backend {
	switch {
	case n.Nesting:
		// Inside Landlock nothing can be mounted, and inside sandbox-exec a second sandbox-exec is refused.
		return []Backend{Bubblewrap}
	case n.PartOfATree:
		// Landlock can only grant, so it cannot take a file out of a folder that stays writable.
		return []Backend{Bubblewrap, Seatbelt}
	}
	return []Backend{Bubblewrap, Landlock, Seatbelt}
}
