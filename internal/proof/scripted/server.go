// Package scripted is a model server that follows a script, so that a real client can be
// driven with no login and at no cost.
//
// It listens on loopback only, and never records a header. A script is a list of steps in no client's terms, and each
// step answers one request. The main conversation, each subagent and each side conversation has a [Lane] of its own.
package scripted

import (
	"crypto/rand"
	"io"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"onscope/internal/agent"
)

// maxRequest is above the largest context that a client sends.
const maxRequest = 64 << 20

// Server is a running scripted model. The methods of its main Lane are promoted.
type Server struct {
	*Lane
	// URL is http://127.0.0.1:PORT.
	URL string

	client *agent.Client
	http   *http.Server

	mutex     sync.Mutex
	sides     []*Lane
	subagents []*Lane
	visits    []string
}

// Start serves a client's model API, with steps as the script of the main conversation.
func Start(client *agent.Client, steps ...Step) (*Server, error) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return nil, err
	}
	s := &Server{Lane: &Lane{steps: steps}, URL: "http://" + listener.Addr().String(), client: client}
	s.http = &http.Server{Handler: http.HandlerFunc(s.serve), ReadHeaderTimeout: time.Minute}
	// Serve returns when Close is called.
	go func() { _ = s.http.Serve(listener) }()
	return s, nil
}

// Close stops the server and drops its connections.
func (s *Server) Close() error { return s.http.Close() }

// Side adds a lane for any conversation, such as a reviewer's, whose instructions or first prompt hold the marker.
// Of several that match, the one added last is taken.
func (s *Server) Side(marker string, steps ...Step) *Lane {
	lane := &Lane{marker: marker, steps: steps}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.sides = append(s.sides, lane)
	return lane
}

// Subagents returns the lanes of the Delegate steps taken so far.
func (s *Server) Subagents() []*Lane {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.subagents)
}

// Visits returns the requests that were not for the model, each as its method and path, or its
// host if it was to be proxied.
func (s *Server) Visits() []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return slices.Clone(s.visits)
}

// ProxyEnv names the server as the proxy for all but loopback. It forwards nothing, so a client that honours
// these variables cannot reach another host.
func (s *Server) ProxyEnv() []string {
	var env []string
	for _, name := range []string{"HTTP_PROXY", "HTTPS_PROXY", "ALL_PROXY"} {
		env = append(env, name+"="+s.URL, strings.ToLower(name)+"="+s.URL)
	}
	return append(env, "NO_PROXY=127.0.0.1", "no_proxy=127.0.0.1")
}

func (s *Server) serve(w http.ResponseWriter, r *http.Request) {
	if r.URL.Host != "" {
		s.refuse(w, r.Method+" "+r.URL.Host, http.StatusForbidden)
		return
	}
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequest))
	request, known := s.client.Rehearsal.ReadRequest(r.URL.Path, body)
	if err != nil || !known || r.Method != http.MethodPost {
		s.refuse(w, r.Method+" "+r.URL.Path, http.StatusNotFound)
		return
	}
	switch step := s.stepFor(request); {
	case step.hangs:
		<-r.Context().Done()
	case step.status != 0:
		http.Error(w, `{"error":{"type":"invalid_request_error","message":"scripted error"}}`, step.status)
	default:
		reply := s.client.Rehearsal.WriteReply(request, rand.Text(), step.move)
		w.Header().Set("Content-Type", reply.ContentType)
		// A client that has gone needs no answer.
		_, _ = w.Write(reply.Body)
	}
}

func (s *Server) refuse(w http.ResponseWriter, visit string, status int) {
	s.mutex.Lock()
	s.visits = append(s.visits, visit)
	s.mutex.Unlock()
	http.Error(w, "{}", status)
}

func (s *Server) stepFor(request agent.ModelRequest) Step {
	if request.Chore {
		return Say(`{"title":"Scripted"}`)
	}
	step := s.laneFor(request).next(request)
	if step.move.Kind == agent.MoveDelegate {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		s.subagents = append(s.subagents, &Lane{marker: step.move.Text, steps: step.child})
	}
	return step
}

func (s *Server) laneFor(request agent.ModelRequest) *Lane {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	for _, lane := range slices.Backward(slices.Concat(s.subagents, s.sides)) {
		if strings.Contains(request.Opening, lane.marker) {
			return lane
		}
	}
	if request.Subagent {
		// A subagent that nobody scripted must not take the steps of the main conversation.
		return &Lane{}
	}
	return s.Lane
}
