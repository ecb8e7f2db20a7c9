package wiring

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"onscope/internal/agent"
	"onscope/internal/read/jsondoc"
	"onscope/internal/text/plain"
)

// maxOwnHooks bounds the handlers of ours in one file. Init writes fewer than ten.
const maxOwnHooks = 100

const emptySettings = "{}\n"

// settings is a client's settings file that parses.
type settings struct {
	client *agent.Client
	path   string
	doc    jsondoc.Doc
	// hooks are the handlers of ours in doc.
	hooks []hook
}

func parseSettings(client *agent.Client, path, text string) (settings, error) {
	if strings.TrimSpace(strings.TrimPrefix(text, jsondoc.ByteOrderMark)) == "" {
		text = emptySettings
	}
	doc, err := jsondoc.Parse(text, client.Hooks.Dialect.Comments)
	s := settings{client: client, path: path, doc: doc}
	var syntax *jsondoc.SyntaxError
	switch {
	case errors.As(err, &syntax):
		return s, s.unreadable(syntax.Line, causeOf(syntax))
	case !doc.Root().IsObject():
		return s, s.unreadable(doc.Line(doc.Root()), causeObject.With())
	}
	s.setDoc(doc)
	if len(s.hooks) > maxOwnHooks {
		return s, tooManyHooks.With(path, maxOwnHooks)
	}
	return s, nil
}

func (s settings) unreadable(line int, cause error) error {
	return notJSON.With(s.path, line, s.client.Title, cause)
}

// causeOf names the mistakes that people commonly make, where the parser would only name a byte.
func causeOf(syntax *jsondoc.SyntaxError) error {
	at := []rune(syntax.At + " ")[0]
	switch {
	case at == '/' || at == '#':
		return causeComment.With()
	case strings.ContainsRune("}]", at) && strings.Contains(syntax.Reason, "looking for beginning"):
		return causeComma.With()
	case strings.ContainsRune("“”‘’＂，：｛｝［］「」", at):
		return causeWide.With(string(at))
	}
	return syntax
}

// ignored returns why the client would not load the file, although it parses.
func (s settings) ignored() error {
	text := s.doc.String()
	if strings.HasPrefix(text, jsondoc.ByteOrderMark) && !s.client.Hooks.Dialect.ByteOrderMark {
		return s.unreadable(1, causeMark.With())
	}
	if hooks := s.doc.Root().Member("hooks"); hooks.Exists() && !hooks.IsObject() {
		return s.unreadable(s.doc.Line(hooks), causeObject.With())
	}
	invalid := s.switches().Invalid
	if invalid == "" {
		return nil
	}
	key, _, _ := strings.Cut(invalid, ":")
	before, _, _ := strings.Cut(text, key)
	line := 1 + strings.Count(before, "\n")
	return ignoredFile.With(s.path, line, s.client.Title, plain.Clip(plain.Squeeze(invalid), maxQuote))
}

func (s *settings) setDoc(doc jsondoc.Doc) {
	s.doc = doc
	s.hooks = findHooks(s.client, doc)
}

func (s settings) switches() agent.Switches { return switchesIn(s.client, s.path, s.doc.Root().Raw) }

func switchesIn(client *agent.Client, path, text string) agent.Switches {
	if client.Hooks.Switches == nil {
		return agent.Switches{}
	}
	return client.Hooks.Switches(path, text)
}

// wired returns the file with one handler of ours for each event of a table, and no other.
func (s settings) wired(table agent.HookTable) (string, error) {
	if err := s.ignored(); err != nil {
		return "", err
	}
	for {
		served := map[string]bool{}
		surplus := slices.IndexFunc(s.hooks, func(h hook) bool {
			if h.shared {
				return false
			}
			needed := table[h.event()] != nil && h.matchesAll() && !served[h.event()]
			served[h.event()] = true
			return !needed
		})
		if surplus < 0 {
			break
		}
		s.remove(s.hooks[surplus])
	}
	if !s.doc.Root().Member("hooks").Exists() {
		return s.doc.Append(s.doc.Root(), "hooks", table).String(), nil
	}
	for _, event := range slices.Sorted(maps.Keys(table)) {
		if err := s.wire(event, table[event][0]); err != nil {
			return "", err
		}
	}
	return s.doc.String(), nil
}

// wire updates a handler in its place, since a client may have been told to trust the handlers by position.
func (s *settings) wire(event string, want agent.HookGroup) error {
	for _, h := range s.hooks {
		if h.event() == event && !h.shared {
			if !h.is(want.Hooks[0]) {
				s.setDoc(s.doc.Replace(h.node, want.Hooks[0]))
			}
			return nil
		}
	}
	events := s.doc.Root().Member("hooks")
	switch groups := events.Member(event); {
	case !groups.Exists():
		s.setDoc(s.doc.Append(events, event, []agent.HookGroup{want}))
	case groups.IsArray():
		s.setDoc(s.doc.Append(groups, "", want))
	default:
		return s.unreadable(s.doc.Line(groups), causeList.With())
	}
	return nil
}

// unwired returns the file without our handlers.
func (s settings) unwired() string {
	for {
		hooks := s.hooks
		own := slices.IndexFunc(hooks, func(h hook) bool { return !h.shared })
		if own < 0 {
			return s.doc.String()
		}
		s.remove(hooks[own])
	}
}

// remove takes out a handler, and whatever held nothing else.
func (s *settings) remove(h hook) {
	root := s.doc.Root()
	chain := []jsondoc.Node{h.node, h.handlers, h.group, h.groups, root.Member("hooks"), root}
	level := 0
	for ; level < len(chain)-2; level++ {
		// A group's matcher is of no use without its handlers.
		holder := chain[level+1]
		if holder.Index == h.group.Index {
			continue
		}
		if len(holder.Children()) > 1 || s.doc.HasComment(holder) {
			break
		}
	}
	s.setDoc(s.doc.Remove(chain[level+1], chain[level]))
}
