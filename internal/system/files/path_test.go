package files

import "testing"

func TestOnlyTheLetterCaseIsTakenFromTheDisk(t *testing.T) {
	for answer, want := range map[string]string{
		"/Users/ann/Pay":                     "/Users/ann/Pay",
		"/System/Volumes/Data/Users/ann/Pay": "/users/ann/PAY",
		"":                                   "/users/ann/PAY",
	} {
		if got := asSpelledOnDisk("/users/ann/PAY", func(string) string { return answer }); got != want {
			t.Errorf("told %q: got %q, want %q", answer, got, want)
		}
	}
}
