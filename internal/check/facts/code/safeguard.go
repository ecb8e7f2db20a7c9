package code

import "onscope/internal/work"

// IsSafeguard reports whether a path is that of a test or of settings that can loosen a check.
func IsSafeguard(paths work.Paths, name string) bool {
	role := RoleUnder(paths, name)
	return role == Test || role == Settings || holdsSettings(name)
}
