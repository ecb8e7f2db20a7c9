package gates

import (
	"path"
	"strings"
)

// Selection is how the arguments of a test command pick out some of the tests.
type Selection struct {
	// Filters are flags with their values, such as "-k not slow".
	Filters []string
	// Paths are the files and folders that it names, apart from one that holds every test.
	Paths []string
}

// IsFilter reports whether a flag picks out some tests, or leaves some out.
func IsFilter(flag string) bool { return lists.Has("filters", flag) }

// Selection reads the arguments of a check.
func (c *Check) Selection() (s Selection) {
	for i, word := range c.Words {
		flag, _, hasValue := strings.Cut(strings.Replace(word, ":", "=", 1), "=")
		switch {
		case i == 0, flag == "-m" && strings.Contains(c.Words[0], "python") && i == 1:
		case IsFilter(flag) && !hasValue && i+1 < len(c.Words):
			s.Filters = append(s.Filters, word+" "+c.Words[i+1])
		case IsFilter(flag), strings.Contains(word, "grep -v"):
			s.Filters = append(s.Filters, word)
		case isPartOfProject(word) && !lists.Has("flags with a path", c.Words[i-1]):
			s.Paths = append(s.Paths, word)
		}
	}
	return s
}

func isPartOfProject(word string) bool {
	name := path.Clean(word)
	isPath := strings.Contains(name, "/") || lists.Match("file of tests", name)
	return isPath && !strings.ContainsAny(name, "=$ ") && name[0] != '-' && !strings.Contains(name, "bin/")
}
