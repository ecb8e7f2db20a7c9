//go:build !darwin

package files

// pathOnDisk has nothing to ask: on Windows, EvalSymlinks has already put the letter case right.
func pathOnDisk(path string) string { return path }
