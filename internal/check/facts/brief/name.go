package brief

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"onscope/internal/text/pathname"
)

// nameCandidate matches inline code, an address, one word in quotation marks, or a run of the characters of a path.
var nameCandidate = sync.OnceValue(func() *regexp.Regexp {
	const word = `[\w./\\*@~\[\]-]+`
	return regexp.MustCompile("`[^`]*`" + `|\w+://[!-~]+|["'“「]` + word + `["'”」]|` + word + `(\(\))?`)
})

// markNames puts each bare path and symbol in backticks, so that `src/pay.py` is one token and not three.
func markNames(text string) string {
	var marked strings.Builder
	marked.Grow(len(text))
	for text != "" {
		start, end := nextCandidate(text)
		marked.WriteString(text[:start])
		marked.WriteString(markName(text[start:end]))
		text = text[end:]
	}
	return marked.String()
}

// nextCandidate returns where nameCandidate first matches or, if it does not, the end of the text twice.
func nextCandidate(text string) (start, end int) {
	start = len(text) - len(strings.TrimLeft(text, " "))
	end = len(text) - len(strings.TrimLeftFunc(text[start:], isEnglishLetter))
	// Most of a prompt is plain words between spaces, which need no regexp.
	if end > start && strings.HasPrefix(text[end:], " ") {
		return start, end
	}
	if match := nameCandidate().FindStringIndex(text); match != nil {
		return match[0], match[1]
	}
	return len(text), len(text)
}

func isEnglishLetter(r rune) bool { return r <= unicode.MaxASCII && unicode.IsLetter(r) }

func markName(found string) string {
	if found == "" || found[0] == '`' {
		return found
	}
	bare := strings.Trim(found, `"'“”「」`)
	name := strings.TrimRight(bare, ".")
	if !strings.Contains(name, "://") && !IsPath(name) && !isSymbol(name) {
		return found
	}
	// An editor writes a file that the person picked as @path.
	return "`" + strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "@") + "`" + bare[len(name):]
}

// IsPath reports whether a name is written like a file, a folder or a glob. "and/or" and "Node.js" are not.
func IsPath(name string) bool {
	name = strings.ToLower(strings.ReplaceAll(name, `\`, "/"))
	if strings.IndexFunc(name, unicode.IsLetter) < 0 || strings.ContainsAny(name, " :(") || productNames()[name] {
		return false
	}
	if isFileName(path.Base(name)) {
		return true
	}
	first, _, hasFolder := strings.Cut(name, "/")
	if !hasFolder {
		return false
	}
	return usualFolders()[first] || strings.HasSuffix(name, "/") || strings.Contains(name, "*") ||
		strings.ContainsAny(name[:1], "./@~")
}

// IsDocument reports whether a file is prose, which "no code changes" leaves free.
func IsDocument(file string) bool {
	base := strings.ToLower(path.Base(file))
	if path.Ext(base) == ".txt" {
		return !strings.Contains(base, "requirements") && base != "cmakelists.txt"
	}
	return slices.Contains([]string{".md", ".mdx", ".markdown", ".rst", ".adoc"}, path.Ext(base)) || base == "readme"
}

func isFileName(base string) bool {
	extension := strings.TrimPrefix(path.Ext(base), ".")
	isDotFile := len(base) > 2 && base[0] == '.' && unicode.IsLetter(rune(base[1]))
	return isDotFile || usualFiles()[base] || fileExtensions()[extension]
}

// isSymbol reports whether a bare word can only be an identifier: charge(), to_csv or exportRows.
func isSymbol(word string) bool {
	if word == "" || !unicode.IsLetter(rune(word[0])) || strings.ContainsAny(word, `/\*@~[]-`) {
		return false
	}
	if strings.HasSuffix(word, "()") || strings.Contains(word, "_") {
		return true
	}
	return len(splitCamel(word)) > 1 && !productNames()[strings.ToLower(word)]
}

// splitCamel cuts a word wherever a capital follows a small letter.
func splitCamel(word string) []string {
	var parts []string
	start := 0
	for i := 1; i < len(word); i++ {
		if 'a' <= word[i-1] && word[i-1] <= 'z' && 'A' <= word[i] && word[i] <= 'Z' {
			parts = append(parts, word[start:i])
			start = i
		}
	}
	return append(parts, word[start:])
}

// NamesPath reports whether a file is, or lies in, what a person called by a name. People give the end of a path
// ("pay.py"), its start ("src/"), an absolute one, or a name without its extension ("README").
func NamesPath(name, file string) bool {
	isFolder := strings.HasSuffix(name, "/")
	name = strings.ToLower(strings.TrimRight(strings.TrimPrefix(name, "./"), "/"))
	file = strings.ToLower(file)
	if name == "" || file == "" {
		return false
	}
	if strings.Contains(name, "*") {
		return pathname.Match([]string{name, "**/" + name}, file)
	}
	stem := strings.TrimSuffix(file, path.Ext(file))
	inner := "/" + strings.TrimPrefix(name, "/")
	if strings.Contains("/"+file+"/", inner+"/") {
		return true
	}
	if !isFolder && strings.HasSuffix("/"+stem, inner) {
		return true
	}
	// The name may start above the root: /home/me/shop/src covers src/pay.py.
	for tail := name; strings.ContainsAny(name[:1], "/~") && strings.Contains(tail, "/"); {
		_, tail, _ = strings.Cut(tail, "/")
		if strings.HasPrefix(file+"/", tail+"/") {
			return true
		}
	}
	return false
}
