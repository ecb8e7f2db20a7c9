package brief

import (
	"strings"

	"onscope/internal/read/prose"
	"onscope/internal/work"
)

// target is what the verb of a limit applies to.
type target struct {
	places []work.Place
	// except are the places after "except" or "outside".
	except []work.Place
	// everything is set for "anything" and "any file", and others for "anything else".
	everything, others bool
	dependencies       bool
	// isPartial is set when the list goes on with something that is no place.
	isPartial bool
}

func (t target) isEmpty() bool {
	return len(t.places) == 0 && !t.everything && !t.others && !t.dependencies
}

// areas are the places that people name by their role.
var areas = []struct {
	phrase string
	kind   work.PlaceKind
}{
	{"place.old-files", work.OldFilesPlace},
	{"place.old-tests", work.OldTestsPlace},
	{"place.tests", work.TestsPlace},
	{"place.docs", work.DocsPlace},
	{"place.code", work.CodePlace},
}

// readTarget reads a list such as "the tests, live/ or any config file" from the start of a clause. It stops at
// the first entry that is no place, so "the timeout in config.py" and "the test runner" give nothing.
func readTarget(c clause) target {
	var t target
	for {
		entry, rest := readEntry(c)
		if entry.isEmpty() {
			t.isPartial = true
			return t
		}
		if exceptions, found := rest.after("place.except"); found {
			// An exception that is no place, as in "except where needed", leaves the limit unknown.
			if entry.except = exceptions.mentionedPlaces(); len(entry.except) == 0 {
				return target{}
			}
			return t.with(entry)
		}
		if !rest.isEmpty() && !rest.opensWith("place.end") {
			t.isPartial = true
			return t
		}
		t = t.with(entry)
		var more bool
		if c, more = rest.after("separator"); !more || c.opensWith("place.statement") {
			return t
		}
	}
}

func (t target) with(entry target) target {
	return target{
		places:       append(t.places, entry.places...),
		except:       entry.except,
		everything:   t.everything || entry.everything,
		others:       t.others || entry.others,
		dependencies: t.dependencies || entry.dependencies,
	}
}

// readEntry reads one entry of the list, and returns what follows it.
func readEntry(c clause) (target, clause) {
	if rest, found := c.after("place.within"); found && !rest.opensWith("place.project") {
		// "Anything in live/" is live/.
		c = rest
	}
	if rest, found := c.after("place.others"); found {
		return target{others: true}, rest
	}
	if rest, found := c.after("place.dependencies"); found {
		return target{dependencies: true}, rest
	}
	if places, rest := readNamedPlace(c.without("determiner")); len(places) > 0 {
		return target{places: places}, rest
	}
	for _, area := range areas {
		if rest, found := c.after(area.phrase); found {
			return target{places: []work.Place{{Kind: area.kind}}}, rest
		}
	}
	rest, found := c.after("place.everything")
	return target{everything: found}, rest
}

// readNamedPlace reads a path, a symbol, "the billing folder" or "the backend".
func readNamedPlace(c clause) ([]work.Place, clause) {
	c = c.without("place.noun-before")
	if c.isEmpty() {
		return nil, c
	}
	if c.Tokens[c.Start].Word == prose.Code {
		return []work.Place{placeNamed(c.nameAt(c.Start))}, c.from(c.Start + 1).without("place.noun")
	}
	for _, line := range lists()["parts"] {
		part, names, _ := strings.Cut(line, ":")
		if rest, found := c.after("part." + part); found {
			return pathsNamed(strings.Fields(names)...), rest.without("place.noun")
		}
	}
	name := c.Tokens[c.Start].Word
	rest, isFolder := c.from(c.Start + 1).after("place.folder")
	if isFolder && !c.opensWith("place.not-a-name") && !strings.ContainsFunc(name, isNotLatin) {
		return pathsNamed(name), rest
	}
	return nil, c
}

// placeNamed reads a name in backticks. A plain word there, such as `live`, is taken for a file or a folder.
func placeNamed(name string) work.Place {
	if !IsPath(name) && !strings.Contains(name, "/") && isSymbol(name) {
		return work.Place{Kind: work.SymbolPlace, Name: strings.TrimSuffix(name, "()")}
	}
	extension, isDotted := strings.CutPrefix(name, ".")
	if isDotted && extension != "env" && fileExtensions()[extension] {
		// "The .js files".
		name = "*" + name
	}
	return work.Place{Kind: work.PathPlace, Name: name}
}

func pathsNamed(names ...string) []work.Place {
	places := make([]work.Place, len(names))
	for i, name := range names {
		places[i] = work.Place{Kind: work.PathPlace, Name: name}
	}
	return places
}

// mentionedPlaces returns the places that a clause is about, wherever they stand in it: in "only change the
// timeout in config.py", that file. What it merely points to, as in "like docs/api.md says", is left out.
func (c clause) mentionedPlaces() []work.Place {
	var paths, symbols []work.Place
	for i := c.Start; i < c.End; i++ {
		if c.Tokens[i].Word != prose.Code || c.isPointedTo(i) {
			continue
		}
		switch name := c.nameAt(i); {
		case IsPath(name):
			paths = append(paths, pathsNamed(name)...)
		case isSymbol(name):
			symbols = append(symbols, placeNamed(name))
		}
	}
	if listed := readTarget(c).places; len(listed) > len(paths) {
		return listed
	}
	if len(paths) > 0 {
		return paths
	}
	return symbols
}

func (c clause) isPointedTo(token int) bool {
	return phrases("source.before").EndsAt(c.Sentence, token) || c.from(token+1).opensWith("source.after")
}
