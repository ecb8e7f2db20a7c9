package readonly

import (
	"slices"
	"strings"
)

// word is what is known, before the line runs, of the arguments that one shell word becomes.
// The zero value is a single argument that could be anything.
type word struct {
	// source is the word as typed, for messages.
	source string
	// text is the whole value if exact, and otherwise how the value starts.
	text  string
	exact bool
	// many marks a word that may become no argument or several, each of which fits the other fields.
	many bool
	// split marks a word whose further arguments could be anything.
	split bool
	// dashless marks a value that does not start with a dash, even though text is empty.
	dashless bool
	// number marks a value of digits only, perhaps signed.
	number bool
	// solid marks a value that splitting turns into nothing worse, such as a list of commit ids.
	solid bool
	// path marks a value that starts with the name of an existing file, so is not a made-up device such as /dev/tcp.
	path bool
}

func literal(text string) word {
	return word{source: text, text: text, exact: true, number: isDigits(text)}
}

// is reports whether the word is surely one of the values.
func (w word) is(values ...string) bool { return w.exact && slices.Contains(values, w.text) }

// isSink reports whether writing to this path changes no file.
func (w word) isSink() bool { return w.is("/dev/null", "/dev/stdout", "/dev/stderr") }

// isFlag reports whether the word is written as a flag.
func (w word) isFlag() bool { return strings.HasPrefix(w.text, "-") && !w.is("-") }

// hidesFlag reports whether the word could become a flag that its text does not show.
func (w word) hidesFlag() bool {
	unknownStart := !w.exact && w.text == "" && !w.dashless && !w.number
	return w.split || unknownStart
}

// mayBeAnyFlag reports whether the word could be a flag whose name is not known, as "$x" and -"$x" could.
func (w word) mayBeAnyFlag() bool {
	partlyComputed := w.isFlag() && !w.exact
	return partlyComputed || w.hidesFlag()
}

// lacks reports whether the value surely does not contain part.
func (w word) lacks(part string) bool { return w.exact && !strings.Contains(w.text, part) }

// startsSafely reports whether the value is known not to start with a dash.
// A number may, and an empty text says nothing.
func (w word) startsSafely() bool {
	switch {
	case w.split:
		return false
	case w.text == "":
		return w.dashless
	}
	return w.text[0] != '-'
}

// mayStartWith reports whether the value could start with prefix, which is not the start of a file's path.
func (w word) mayStartWith(prefix string) bool {
	if w.split || strings.HasPrefix(w.text, prefix) {
		return true
	}
	return !w.exact && !w.path && !w.number && strings.HasPrefix(prefix, w.text)
}

// replace returns the word after a program has put value in the place of marker.
func (w word) replace(marker string, value word) word {
	before, _, found := strings.Cut(w.text, marker)
	switch {
	case !found && w.exact:
		return w
	case !found:
		// The marker may begin anywhere in the part that is not known, or straddle its edge.
		before = w.text[:max(0, len(w.text)-len(marker)+1)]
		return word{source: w.source, text: before, many: w.many, split: w.split}
	case before == "":
		value.source = w.source
		value.many = w.many || value.many
		value.split = w.split
		value.path = value.path && w.is(marker)
		return value
	}
	return word{source: w.source, text: before, many: w.many || value.many, split: w.split}
}

// oneOf returns what is known of a variable that holds any one of the arguments that the words become.
func oneOf(words []word) word {
	if len(words) == 0 {
		return word{}
	}
	result := word{
		text: words[0].text, exact: len(words) == 1 && words[0].exact,
		dashless: true, number: true, solid: true, path: true,
	}
	for _, w := range words {
		if w.split {
			return word{}
		}
		for !strings.HasPrefix(w.text, result.text) {
			result.text = result.text[:len(result.text)-1]
		}
		result.dashless = result.dashless && w.startsSafely()
		result.solid = result.solid && w.solid
		result.number = result.number && w.number
		isRelative := w.text != "" && w.text[0] != '/'
		if !w.path && !isRelative {
			result.path = false
		}
	}
	return result
}

func isDigits(text string) bool { return text != "" && strings.Trim(text, "0123456789") == "" }

func isNameByte(b byte) bool {
	switch {
	case '0' <= b && b <= '9', 'a' <= b && b <= 'z', 'A' <= b && b <= 'Z':
		return true
	}
	return b == '_'
}

// nameLength counts the letters, digits and underscores that text starts with.
func nameLength(text string) int {
	length := 0
	for length < len(text) && isNameByte(text[length]) {
		length++
	}
	return length
}

func isName(text string) bool { return text != "" && nameLength(text) == len(text) }
