package claim

// Calls lists the words of each simple command in a line, also inside `sh -c`. It is empty if the line cannot be parsed.
func Calls(line string) [][]string {
	steps, _ := readLine(line)
	calls := make([][]string, len(steps))
	for i, s := range steps {
		calls[i] = s.words
	}
	return calls
}
