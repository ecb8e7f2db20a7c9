package settings

import (
	"encoding/xml"
	"strings"
)

// readXML makes a key of each element and attribute. It stops at the first error and keeps what came before.
func readXML(root *Node, source string) {
	decoder := xml.NewDecoder(strings.NewReader(source))
	decoder.Strict = false
	for at := root; ; {
		line, _ := decoder.InputPos()
		token, err := decoder.RawToken()
		if err != nil {
			return
		}
		switch token := token.(type) {
		case xml.StartElement:
			at = at.addKey(token.Name.Local, line)
			for _, attribute := range token.Attr {
				at.addKey(attribute.Name.Local, line).addValue(attribute.Value, line)
			}
		case xml.EndElement:
			if at != root {
				at = at.Parent
			}
		case xml.CharData:
			at.addValue(strings.TrimSpace(string(token)), line)
		}
	}
}
