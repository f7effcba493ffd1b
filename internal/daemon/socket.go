package daemon

import (
	"encoding/json"
	"net"
	"net/netip"
	"os"
	"regexp"
	"slices"
	"strconv"
	"syscall"

	"github.com/juju/errors"
)

// Endpoints are the addresses that a controller has bound, as endpoints.json holds them.
type Endpoints struct {
	Listen      string `json:"listen"`
	AdminListen string `json:"admin_listen"`
}

// lastEndpoints is empty if the folder has none that can be read.
func (f *folder) lastEndpoints() (last Endpoints) {
	if text, err := f.read(endpointsFile); err != nil || json.Unmarshal([]byte(text), &last) != nil {
		return Endpoints{}
	}
	return last
}

func (f *folder) writeEndpoints(endpoints Endpoints) error {
	data, err := json.Marshal(endpoints)
	if err != nil {
		return errors.Trace(err)
	}
	return f.write(endpointsFile, string(data))
}

// socket is a port that is held for the life of the process. Each server that is
// started on it gets a listener of its own, so a restart cannot lose the port.
type socket struct {
	file    *os.File
	address netip.AddrPort
}

// bind opens a socket. For port 0 it first tries the port of the last run, because tokens and agents still
// name that one.
func bind(flag, address, last string) (*socket, error) {
	host, port, err := net.SplitHostPort(address)
	if err != nil {
		return nil, errors.NewNotValid(nil, flag+" must be HOST:PORT or :PORT, not "+strconv.Quote(address))
	}
	if _, lastPort, err := net.SplitHostPort(last); err == nil && port == "0" {
		if s, err := listen(net.JoinHostPort(host, lastPort)); err == nil {
			return s, nil
		}
	}
	s, err := listen(address)
	if errors.Is(err, syscall.EADDRINUSE) {
		return nil, errors.NewAlreadyExists(nil,
			"the address "+address+" is in use; stop what listens there, or choose another with "+flag)
	}
	return s, errors.Annotate(err, flag)
}

func listen(address string) (*socket, error) {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return nil, err
	}
	defer listener.Close()
	file, err := listener.(*net.TCPListener).File()
	if err != nil {
		return nil, err
	}
	bound := listener.Addr().(*net.TCPAddr).AddrPort()
	return &socket{file, netip.AddrPortFrom(bound.Addr().Unmap(), bound.Port())}, nil
}

func (s *socket) listener() (net.Listener, error) {
	listener, err := net.FileListener(s.file)
	return listener, errors.Annotatef(err, "listening on %s", s.address)
}

func (s *socket) close() { s.file.Close() }

// local returns the address by which this host reaches the socket.
func (s *socket) local() string {
	if s.address.Addr().IsUnspecified() {
		return s.at("127.0.0.1")
	}
	return s.address.String()
}

func (s *socket) at(host string) string {
	return net.JoinHostPort(host, strconv.Itoa(int(s.address.Port())))
}

// advertised returns the addresses at which other hosts reach the socket. Those are the given ones, where
// a bare host gets the socket's port. If none are given, they are this host's own.
func (s *socket) advertised(given []string) ([]string, error) {
	if len(given) == 0 && s.address.Addr().IsUnspecified() {
		given = ownHosts()
	}
	if len(given) == 0 {
		return []string{s.local()}, nil
	}
	addresses := slices.Clone(given)
	for i, address := range addresses {
		if _, _, err := net.SplitHostPort(address); err != nil {
			addresses[i] = s.at(address)
		}
		host, port, err := net.SplitHostPort(addresses[i])
		if n, _ := strconv.ParseUint(port, 10, 32); err != nil || n == 0 || n > 65535 || !isHost(host) {
			return nil, errors.NewNotValid(nil,
				"--advertise must be a HOST or HOST:PORT that agents can reach, not "+strconv.Quote(address))
		}
	}
	return addresses, nil
}

func isHost(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return !ip.IsUnspecified()
	}
	return hostName.MatchString(host)
}

var hostName = regexp.MustCompile(`^[\w.-]+$`)

// ownHosts guesses how this host is reached. Callers try every address and check
// who answers, so a wrong guess costs only time.
func ownHosts() (hosts []string) {
	const maxIPs = 3                     // each makes every token longer
	addresses, _ := net.InterfaceAddrs() // without them, the host's name may be enough
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.IsGlobalUnicast() && len(hosts) < maxIPs {
			hosts = append(hosts, network.IP.String())
		}
	}
	if name, err := os.Hostname(); err == nil && isHost(name) {
		hosts = slices.Insert(hosts, 0, name)
	}
	if len(hosts) < 2 { // no network, so the name may not resolve either
		hosts = append(hosts, "127.0.0.1")
	}
	return hosts
}
