package jsonl

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"
)

// FuzzValue holds Value to the standard library on all valid JSON, and to not failing on the rest.
func FuzzValue(f *testing.F) {
	for _, seed := range []string{
		`{}`, `[]`, `{ "a" : [ 1 , -2.5e3 , true , null , { "b" : "]}" } ] , "c" : false }`, `"a\\"`, `"\\\"\n\t\r\/\u00e9\ud83d\ude00"`,
		`{"a":"b`, `{"a":1,}`, `{"a":[1}`, `[1,`, `"\`, `{"a":1}{"b":2}`, `7`, `]`,
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, rest, ok := Cut(text)
		if !json.Valid([]byte(text)) || !utf8.ValidString(text) {
			value.Text()
			_ = slices.Collect(value.Get("a").Elements())
			return
		}
		if !ok || rest != "" {
			t.Fatalf("Cut left %q of valid JSON", rest)
		}
		compare(t, value)
	})
}

func compare(t *testing.T, value Value) {
	var text string
	var elements []json.RawMessage
	var members map[string]json.RawMessage
	// The libraries differ on half a surrogate pair.
	if _ = json.Unmarshal([]byte(value), &text); value.Text() != text && !strings.ContainsRune(text, utf8.RuneError) {
		t.Errorf("%s: text %q, want %q", value, value.Text(), text)
	}
	_ = json.Unmarshal([]byte(value), &elements)
	if got := slices.Collect(value.Elements()); !slices.EqualFunc(got, elements, func(a Value, b json.RawMessage) bool { return string(a) == string(b) }) {
		t.Errorf("%s: elements %q", value, got)
	}
	_ = json.Unmarshal([]byte(value), &members)
	got := map[string]Value{}
	_, isWhole := CutObject(string(value), func(key string, member Value) bool {
		_ = json.Unmarshal([]byte(`"`+key+`"`), &key)
		got[key] = member
		return true
	})
	if isWhole != (members != nil) || len(got) != len(members) {
		t.Errorf("%s: members %q", value, got)
	}
	for key, member := range members {
		if string(got[key]) != string(member) {
			t.Errorf("%s: %s is %s", value, key, got[key])
		}
		compare(t, Value(member))
	}
	for _, element := range elements {
		compare(t, Value(element))
	}
}

func TestNoStartOfAnObjectPassesForWhole(t *testing.T) {
	const object = `{"a":{"b":["}",{"c":"\"}"}]},"d":12}`
	for end := range len(object) {
		for _, text := range []string{object[:end], object[:max(1, end)] + object} {
			if rest, ok := CutObject(text, func(string, Value) bool { return true }); ok && rest == "" {
				t.Errorf("%s was taken for an object", text)
			}
		}
	}
}
