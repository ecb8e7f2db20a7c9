//go:build !unix

package launch

// inForeground is always true: a console sends Ctrl-C to every process that is attached to it.
func inForeground() bool { return true }
