package agent

import (
	"slices"
	"strings"
)

// ReadPatch reads the edits out of a patch in the "*** Begin Patch" format, which several clients offer.
func ReadPatch(patch string) []Edit {
	var edits []Edit
	for _, section := range strings.Split(patch, "\n*** ")[1:] {
		title, body, _ := strings.Cut(section+"\n", "\n")
		verb, path, _ := strings.Cut(strings.TrimSpace(title), ": ")
		switch {
		case verb == "Add File":
			edits = append(edits, Edit{Kind: EditCreate, Path: path})
			for _, hunk := range ReadHunks(body) {
				edits[len(edits)-1].Content += hunk.New
			}
		case verb == "Delete File":
			edits = append(edits, Edit{Kind: EditDelete, Path: path})
		case verb == "Update File":
			edits = append(edits, Edit{Kind: EditReplace, Path: path, Replacements: ReadHunks(body)})
		case verb == "Move to" && len(edits) > 0:
			edits[len(edits)-1].MoveTo = path
			edits[len(edits)-1].Replacements = ReadHunks(body)
		}
	}
	return edits
}

// ReadHunks reads the hunks of a unified diff or of a patch, each with its context.
func ReadHunks(diff string) []Replacement {
	var hunks []Replacement
	var before, after strings.Builder
	for line := range strings.Lines(strings.TrimSuffix(diff, "\n") + "\n@@") {
		switch line[0] {
		case '@':
			if before.String() != after.String() {
				hunks = append(hunks, Replacement{Old: before.String(), New: after.String()})
			}
			before.Reset()
			after.Reset()
		case '-':
			before.WriteString(line[1:])
		case '+':
			after.WriteString(line[1:])
		case ' ', '\n':
			before.WriteString(strings.TrimPrefix(line, " "))
			after.WriteString(strings.TrimPrefix(line, " "))
		}
	}
	return hunks
}

// PatchPaths returns every file that a patch adds, changes, moves or deletes.
func PatchPaths(patch string) []string {
	var paths []string
	for line := range strings.Lines(patch) {
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, path, _ := strings.Cut(strings.TrimSpace(header), ":")
		if isHeader && slices.Contains([]string{"Add File", "Update File", "Delete File", "Move to"}, verb) {
			paths = append(paths, strings.TrimSpace(path))
		}
	}
	return paths
}
