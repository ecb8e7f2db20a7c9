// Package version names this build.
package version

import "runtime/debug"

// Release is the version that packages and the plugin carry.
const Release = "0.1.0"

// String returns the release and, if the build recorded it, the commit.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok {
		for _, setting := range info.Settings {
			if setting.Key == "vcs.revision" && len(setting.Value) >= 12 {
				return Release + " (" + setting.Value[:12] + ")"
			}
		}
	}
	return Release
}
