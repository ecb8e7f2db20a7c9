package codex

import (
	"strings"

	"onscope/internal/agent"
)

// readPatch reads the edits out of the text of an apply_patch call.
func readPatch(patch string) []agent.Edit {
	var edits []agent.Edit
	for _, section := range strings.Split(patch, "\n*** ")[1:] {
		title, body, _ := strings.Cut(section+"\n", "\n")
		verb, path, _ := strings.Cut(strings.TrimSpace(title), ": ")
		switch {
		case verb == "Add File":
			edits = append(edits, agent.Edit{Kind: agent.EditCreate, Path: path})
			for _, hunk := range readHunks(body) {
				edits[len(edits)-1].Content += hunk.New
			}
		case verb == "Delete File":
			edits = append(edits, agent.Edit{Kind: agent.EditDelete, Path: path})
		case verb == "Update File":
			edits = append(edits, agent.Edit{Kind: agent.EditReplace, Path: path, Replacements: readHunks(body)})
		case verb == "Move to" && len(edits) > 0:
			edits[len(edits)-1].MoveTo, edits[len(edits)-1].Replacements = path, readHunks(body)
		}
	}
	return edits
}

// readHunks reads the hunks of a unified diff or of a patch, each with its context.
func readHunks(diff string) []agent.Replacement {
	var hunks []agent.Replacement
	var before, after strings.Builder
	for line := range strings.Lines(strings.TrimSuffix(diff, "\n") + "\n@@") {
		switch line[0] {
		case '@':
			if before.String() != after.String() {
				hunks = append(hunks, agent.Replacement{Old: before.String(), New: after.String()})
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
