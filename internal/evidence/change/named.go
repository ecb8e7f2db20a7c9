package change

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"onscope/internal/evidence/git"
	"onscope/internal/system/userdirs"
	"onscope/internal/text/pathname"
)

// The first byte of the copy of a file that a write tool named.
const (
	wasAbsent  = '-'
	wasCopied  = '+'
	wasTooHuge = '?'
)

func (w Watch) namedCopy(location string) string {
	return filepath.Join(w.dir, userdirs.Key(location)+".named")
}

// AddNamed copies a source file that a write tool is about to change for the first time.
// Git may ignore the file, and then knows nothing of how it was.
func (w Watch) AddNamed(location string) error {
	if !isSource(filepath.ToSlash(location)) {
		return nil
	}
	copied, err := os.OpenFile(w.namedCopy(location), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) || errors.Is(err, fs.ErrNotExist) {
		// Without a folder there is no baseline, which the Stop reports.
		return nil
	} else if err != nil {
		return err
	}
	found, _ := newBudget().rawFromDisk(location)
	mark := byte(wasCopied)
	if !found.exists {
		mark = wasAbsent
	} else if found.raw == nil {
		mark = wasTooHuge
	}
	_, err = copied.Write(append([]byte{mark}, found.raw...))
	return errors.Join(err, copied.Close())
}

func (w Watch) recallNamed(location string) (content, bool) {
	data, _ := os.ReadFile(w.namedCopy(location))
	switch {
	case len(data) == 0:
		return content{}, false
	case data[0] == wasAbsent:
		return content{}, true
	case data[0] == wasCopied:
		return decode(data[1:]), true
	}
	return unread(notCopied.With()), true
}

// namedPaths returns the paths in this root that a write tool named.
func (c *comparison) namedPaths() []string {
	var paths []string
	for _, location := range c.activity.Written {
		if path, inside := pathname.Within(c.Root, location); inside && c.Source != fromList {
			paths = append(paths, path)
		}
	}
	return ownFirst(paths)
}

// namedFirst moves the paths that a write tool named to the front, so that no limit leaves them out.
func (c *comparison) namedFirst(paths []string) []string {
	named := setOf(c.namedPaths())
	isNamed := func(path string) bool { return named[path] }
	isOther := func(path string) bool { return !named[path] }
	return append(slices.DeleteFunc(slices.Clone(paths), isOther), slices.DeleteFunc(slices.Clone(paths), isNamed)...)
}

// compareIgnored adds the source files that a write tool named, and that neither git nor the walk shows.
func (c *comparison) compareIgnored(compared []string) {
	seen := setOf(compared)
	for _, path := range c.watch.withoutState(c.Root, c.namedPaths()) {
		if seen[path] || !c.isIgnored(path) {
			continue
		}
		location := c.locate(path)
		before, known := c.watch.recallNamed(location)
		if !known {
			continue
		}
		after, info := c.budget.fromDisk(location)
		if file, changed := compare(c.prefix+path, before, after); changed {
			file.ChangedAt = stampOf(location, info)
			file.Named = true
			c.found.files = append(c.found.files, file)
		}
	}
}

// isIgnored reports whether a path that git does not list as changed is one that it does not follow at all.
func (c *comparison) isIgnored(path string) bool {
	if holder, found := git.Find(filepath.Dir(c.locate(path))); found && holder.Root != c.Root {
		return false
	}
	if c.history.status.Head == "" {
		return true
	}
	_, err := c.origins.objects.Blob(c.history.status.Head+":"+path, MaxFile)
	return errors.Is(err, git.ErrNoObject)
}

func setOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}
