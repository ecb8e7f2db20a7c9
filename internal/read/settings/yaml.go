package settings

import (
	"errors"
	"io"
	"strings"

	"go.yaml.in/yaml/v3"
)

// readYAML reads every document of a file. An alias is not followed: what it names is read where it is defined.
func readYAML(root *Node, source string) error {
	decoder := yaml.NewDecoder(strings.NewReader(source))
	for {
		var document yaml.Node
		err := decoder.Decode(&document)
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		for _, content := range document.Content {
			addYAML(root, content)
		}
	}
}

func addYAML(parent *Node, node *yaml.Node) {
	if parent.depth > MaxDepth {
		return
	}
	switch node.Kind {
	case yaml.MappingNode:
		for i := 0; i+1 < len(node.Content); i += 2 {
			key := node.Content[i]
			addYAML(parent.addKey(key.Value, key.Line), node.Content[i+1])
		}
	case yaml.SequenceNode:
		for _, item := range node.Content {
			addYAML(parent.addKey("", item.Line), item)
		}
	default:
		line := node.Line
		// The text of `run: |` starts on the next line.
		if node.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0 {
			line++
		}
		parent.addValue(node.Value, line)
	}
}
