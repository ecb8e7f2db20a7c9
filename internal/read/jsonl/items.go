package jsonl

import (
	"encoding/json"
	"io"
	"iter"
)

// Items streams the list under one key of a document, for a client that writes one object in place of lines.
// An error is the last thing that it yields.
func Items(r io.Reader, key string) iter.Seq2[json.RawMessage, error] {
	return func(yield func(json.RawMessage, error) bool) {
		decoder := json.NewDecoder(r)
		err := enterList(decoder, key)
		for err == nil && decoder.More() {
			var item json.RawMessage
			if err = decoder.Decode(&item); err == nil && !yield(item, nil) {
				return
			}
		}
		if err == nil {
			// A document that was cut off between two items lacks the closing bracket.
			_, err = decoder.Token()
		}
		if err != nil {
			yield(nil, err)
		}
	}
}

func enterList(decoder *json.Decoder, key string) error {
	if _, err := decoder.Token(); err != nil {
		return err
	}
	for {
		name, err := decoder.Token()
		if err != nil {
			return err
		}
		if name == key {
			_, err := decoder.Token()
			return err
		}
		if err := decoder.Decode(new(json.RawMessage)); err != nil {
			return err
		}
	}
}
