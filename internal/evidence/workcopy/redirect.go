package workcopy

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"onscope/internal/system/files"
	"onscope/internal/text/pathname"
)

//go:embed sitecustomize.py
var pythonStartup []byte

// Path returns where a path of the project lies in the copy. Any other path stays as it is.
func (c *Copy) Path(path string) string {
	// The link itself is not followed: a virtualenv's python is one, and leads out of the project.
	resolved := filepath.Join(files.Resolve(filepath.Dir(path)), filepath.Base(path))
	if relative, inside := pathname.Within(c.original, resolved); inside {
		return filepath.Join(c.Root, relative)
	}
	return path
}

// Redirect replaces the project's path with the copy's wherever a text, such as a command line, names it.
func (c *Copy) Redirect(text string) string {
	var out strings.Builder
	for {
		before, after, found := strings.Cut(text, c.original)
		out.WriteString(before)
		if !found {
			return out.String()
		}
		if startsPath(before) && endsName(after) {
			out.WriteString(c.Root)
		} else {
			out.WriteString(c.original)
		}
		text = after
	}
}

// startsPath is false after "/mnt" or "..", where the same letters are the end of another path.
func startsPath(before string) bool {
	// A compiler takes "-I/home/ann/pay".
	if strings.HasSuffix(before, "-I") || strings.HasSuffix(before, "-L") {
		return true
	}
	return before == "" || !isNameByte(before[len(before)-1])
}

// endsName is false before "-old": that is another folder beside the project.
func endsName(after string) bool { return after == "" || !isNameByte(after[0]) }

func isNameByte(b byte) bool {
	const ascii = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._-"
	return b >= 0x80 || strings.IndexByte(ascii, b) >= 0
}

// mayNameProject reports whether the project's path, if a file holds it, is meant as that.
// In a container the project is often /app, which is also a route. There only what an installer wrote counts.
func (c *Copy) mayNameProject(path string) bool {
	parent := filepath.Dir(c.original)
	if parent != filepath.Dir(parent) {
		return true
	}
	return slices.Contains([]string{"bin", ".bin", "Scripts", "site-packages"}, filepath.Base(filepath.Dir(path)))
}

// Environ returns an environment in which nothing leads back to the project, such as an activated virtualenv.
func (c *Copy) Environ(environ []string) []string {
	var redirected []string
	pythonPath := c.pythonFolder()
	for _, variable := range environ {
		variable = c.Redirect(variable)
		if value, isSet := strings.CutPrefix(variable, "PYTHONPATH="); isSet && value != "" {
			pythonPath += string(os.PathListSeparator) + value
		}
		redirected = append(redirected, variable)
	}
	return append(redirected, "PYTHONPATH="+pythonPath, "ONSCOPE_COPY_OF="+c.original, "ONSCOPE_COPY="+c.Root)
}

func (c *Copy) pythonFolder() string { return filepath.Join(c.temp, "python") }

// writePythonStartup is for a virtualenv outside the project, as Poetry and conda make them. It cannot be copied,
// and its editable install names the user's tree.
func (c *Copy) writePythonStartup() error {
	return files.Write(filepath.Join(c.pythonFolder(), "sitecustomize.py"), pythonStartup, 0o600)
}
