package code

// IsSafeguard reports whether a path is, by convention, that of a test or of settings that can loosen a check.
func IsSafeguard(name string) bool {
	role := RoleOf(name)
	return role == Test || role == Settings || holdsSettings(name)
}
