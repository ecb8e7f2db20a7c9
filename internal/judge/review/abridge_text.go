package review

import (
	"fmt"
	"slices"
	"strings"
)

// sections writes out the change, and says of each file what was cut.
func (a abridged) sections(e evidence) []section {
	about := "The files that changed."
	var listing []string
	var text strings.Builder
	for _, f := range a.files {
		listing = append(listing, fmt.Sprintf("%s %s%s", f.Status, f.Path, f.caveat()))
		f.writeDiff(&text)
	}
	if more := len(listing) - maxQuickListed; more > 0 {
		listing = append(listing[:maxQuickListed], fmt.Sprintf("[… %d more files cut …]", more))
	}
	switch {
	case a.change == nil:
		listing = []string{"(not known)"}
	case len(listing) == 0:
		listing = []string{"(no edit is known)"}
	}
	if a.change != nil && a.change.Partial {
		about += " Commands and other tools may have changed more, which is not shown."
	}
	shown := e.localPaths.Replace(strings.TrimSuffix(text.String(), "\n"))
	return []section{
		{"CHANGED-FILES", about, e.clean(strings.Join(listing, "\n"), maxListing), ofRecord},
		{"DIFF", `A line starts with "+" if it was added, "-" if it was removed, and a space if it was there before. ` +
			"The rest of each file is not shown.", shown, ofOnscope},
	}
}

func (f *abridgedFile) caveat() string {
	switch {
	case f.Unattributed:
		return " (perhaps not by the agent; not shown)"
	case f.role == machineMade:
		return " (generated; not shown)"
	case !f.Unread.IsZero():
		return " (its content is not known)"
	case !slices.Contains(f.isShown, false):
		return ""
	case slices.Contains(f.isShown, true):
		return " (partly cut)"
	}
	return " (cut)"
}

func (f *abridgedFile) writeDiff(text *strings.Builder) {
	if !slices.Contains(f.isShown, true) {
		return
	}
	fmt.Fprintf(text, "=== %s %q\n", f.Status, f.Path)
	for i, p := range f.pieces {
		followsShown := i > 0 && f.isShown[i-1]
		if !f.isShown[i] {
			if i == 0 || followsShown {
				text.WriteString("[… changed lines cut …]\n")
			}
			continue
		}
		if followsShown && !p.continues {
			text.WriteString("...\n")
		}
		for _, line := range p.lines {
			fmt.Fprintf(text, "%c%s\n", line.Kind, line.Text)
		}
	}
}
