package sandbox

import (
	"fmt"
	"slices"
)

// seatbeltCommand passes the paths as parameters, so that no name is read as part of the profile.
func seatbeltCommand(paths, argv []string) []string {
	command := []string{"/usr/bin/sandbox-exec"}
	profile := "(version 1)(allow default)"
	for i, path := range paths {
		command = append(command, "-D", fmt.Sprintf("PATH%d=%s", i, path))
		profile += fmt.Sprintf(`(deny file-write* (subpath (param "PATH%d")))`, i)
	}
	return slices.Concat(command, []string{"-p", profile, "--"}, argv)
}
