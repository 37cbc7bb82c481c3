package slacktest

import (
	"crypto/rand"
	"encoding/json"
	"net/http"
	"slices"
	"time"

	"github.com/gorilla/websocket"
)

type envelope struct {
	Type    string          `json:"type"`
	ID      string          `json:"envelope_id,omitempty"`
	Payload json.RawMessage `json:"payload,omitempty"`
}

func (s *Server) serveSocket(w http.ResponseWriter, r *http.Request) {
	conn, err := (&websocket.Upgrader{CheckOrigin: func(*http.Request) bool { return true }}).Upgrade(w, r, nil)
	if err != nil {
		return
	}
	defer func() { _ = conn.Close() }()
	if conn.WriteJSON(envelope{Type: "hello"}) != nil {
		return
	}
	s.change(func() { s.sockets = append(s.sockets, conn) })
	defer s.change(func() { s.sockets = slices.DeleteFunc(s.sockets, func(c *websocket.Conn) bool { return c == conn }) })
	go func() {
		for conn.WriteControl(websocket.PingMessage, nil, time.Now().Add(patience)) == nil {
			time.Sleep(2 * time.Second)
		}
	}()
	for {
		var ack envelope
		if conn.ReadJSON(&ack) != nil {
			return
		}
		s.change(func() { s.acked[ack.ID] = true })
	}
}

// Disconnect drops every Socket Mode connection.
func (s *Server) Disconnect() {
	s.change(func() {
		for _, conn := range s.sockets {
			_ = conn.Close()
		}
		s.sockets = nil
	})
}

// Push sends a request in a new envelope to the newest connection, once there is one, and
// waits for its acknowledgement.
func (s *Server) Push(r Request) {
	s.t.Helper()
	e := envelope{Type: r.kind, ID: rand.Text(), Payload: r.payload}
	s.await("a Socket Mode connection", func() bool { return len(s.sockets) > 0 && s.sockets[len(s.sockets)-1].WriteJSON(e) == nil })
	s.await("an acknowledgement", func() bool { return s.acked[e.ID] })
}
