// Package agent is the vocabulary in which onscope talks about any client.
//
// Each client is one folder below this one, holding a type Client. What a client
// can do is the set of this package's interfaces that its Client implements.
package agent

// Client is a coding agent that onscope knows.
type Client interface {
	// Name is what --agent and `hook` take.
	Name() string
	// Title is the product's name, for people.
	Title() string
	// Program is the name of its executable.
	Program() string
}

// Adapter translates a client's hook protocol.
type Adapter interface {
	Client
	// Decode reads one hook payload. On an error it still returns what the event flag and the environment tell.
	Decode(payload []byte, eventFlag string, getenv func(string) string) (Event, error)
	// Encode turns a reply to an event into what the hook must print and exit with.
	Encode(Event, Reply) Output
}

// Output is a hook's whole answer.
type Output struct {
	Stdout, Stderr []byte
	ExitCode       int
}
