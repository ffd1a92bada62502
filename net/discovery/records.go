package discovery

import (
	"net/netip"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/net/dns/dnsmessage"

	"flipfire/game/text"
	"flipfire/net/link"
)

const (
	ttlSeconds       = 120
	legacyTTLSeconds = 10
	// classUnique has the cache-flush bit, for records whose name belongs to one host (RFC 6762, section 10.2).
	classUnique = dnsmessage.ClassINET | 1<<15
	// maxAddresses bounds the addresses of a host in one message, so that it fits a packet.
	maxAddresses = 16
)

func (s Service) dnsName() dnsmessage.Name { return dnsmessage.MustNewName(string(s) + domain) }

func (h Host) instanceName() dnsmessage.Name {
	return dnsmessage.MustNewName(h.ID + "." + string(h.Service) + domain)
}

func (h Host) hostName() dnsmessage.Name { return dnsmessage.MustNewName(h.ID + domain) }

func record(name dnsmessage.Name, kind dnsmessage.Type, body dnsmessage.ResourceBody) dnsmessage.Resource {
	header := dnsmessage.ResourceHeader{Name: name, Type: kind, Class: classUnique, TTL: ttlSeconds}
	if kind == dnsmessage.TypePTR {
		header.Class = dnsmessage.ClassINET
	}
	return dnsmessage.Resource{Header: header, Body: body}
}

// serviceTypeRecord tells a browser of all services that the type exists (RFC 6763, section 9).
func serviceTypeRecord(service Service) dnsmessage.Resource {
	const allTypes Service = "_services._dns-sd._udp"
	return record(allTypes.dnsName(), dnsmessage.TypePTR, &dnsmessage.PTRResource{PTR: service.dnsName()})
}

func serviceRecords(host Host) []dnsmessage.Resource {
	instance := host.instanceName()
	location := &dnsmessage.SRVResource{Target: host.hostName(), Port: host.Addr.Port()}
	return []dnsmessage.Resource{
		record(host.Service.dnsName(), dnsmessage.TypePTR, &dnsmessage.PTRResource{PTR: instance}),
		record(instance, dnsmessage.TypeSRV, location),
		record(instance, dnsmessage.TypeTXT, &dnsmessage.TXTResource{TXT: []string{namePrefix + host.Name}}),
	}
}

// addressRecords lists the addresses of iface on which a host that is bound to host.Addr listens.
func addressRecords(host Host, iface link.Interface) (records []dnsmessage.Resource) {
	for _, prefix := range iface.Prefixes {
		if ip := prefix.Addr(); listensOn(host.Addr.Addr(), iface, ip) {
			records = append(records, addressRecord(host.hostName(), ip))
		}
	}
	return records[:min(len(records), maxAddresses)]
}

// listensOn reports whether a socket that is bound to one address receives on ip, an address of iface.
func listensOn(bound netip.Addr, iface link.Interface, ip netip.Addr) bool {
	switch bound {
	case netip.IPv6Unspecified():
		return true
	case netip.IPv4Unspecified():
		return ip.Is4()
	}
	return bound.WithZone("") == ip && iface.Contains(bound)
}

func addressRecord(name dnsmessage.Name, ip netip.Addr) dnsmessage.Resource {
	if ip.Is4() {
		return record(name, dnsmessage.TypeA, &dnsmessage.AResource{A: ip.As4()})
	}
	return record(name, dnsmessage.TypeAAAA, &dnsmessage.AAAAResource{AAAA: ip.As16()})
}

// withTTL returns a copy of records. A TTL of 0 makes them a goodbye.
func withTTL(records []dnsmessage.Resource, seconds uint32) []dnsmessage.Resource {
	records = slices.Clone(records)
	for i := range records {
		records[i].Header.TTL = seconds
	}
	return records
}

func sameName(a, b dnsmessage.Name) bool { return strings.EqualFold(a.String(), b.String()) }

func sameRecord(a, b dnsmessage.Resource) bool {
	return sameName(a.Header.Name, b.Header.Name) && reflect.DeepEqual(a.Body, b.Body)
}

// parseInstance reports whether name is that of one of our games, and returns its ID and service.
func parseInstance(name dnsmessage.Name) (Host, bool) {
	id, rest, _ := strings.Cut(strings.ToLower(name.String()), ".")
	service := Service(strings.TrimSuffix(rest, domain))
	return Host{ID: id, Service: service}, slices.Contains(services, service)
}

// parseHosts returns the games in a response, once for each of their addresses that is on iface's subnets.
// Other addresses are left out, because a response can name any and the caller sends packets to the result.
func parseHosts(records []dnsmessage.Resource, iface link.Interface) (hosts []Host) {
	for _, r := range records {
		srv, isSRV := r.Body.(*dnsmessage.SRVResource)
		if !isSRV || r.Header.TTL == 0 {
			continue
		}
		host, ours := parseInstance(r.Header.Name)
		if !ours {
			continue
		}
		host.Name = text.Name(playerName(records, r.Header.Name))
		for _, ip := range addressesOf(records, srv.Target) {
			if iface.Contains(ip) {
				host.Addr = netip.AddrPortFrom(iface.WithZone(ip), srv.Port)
				hosts = append(hosts, host)
			}
		}
	}
	return hosts
}

func playerName(records []dnsmessage.Resource, instance dnsmessage.Name) string {
	for _, r := range records {
		if txt, isTXT := r.Body.(*dnsmessage.TXTResource); isTXT && sameName(r.Header.Name, instance) {
			for _, entry := range txt.TXT {
				if name, found := strings.CutPrefix(entry, namePrefix); found {
					return name
				}
			}
		}
	}
	return ""
}

func addressesOf(records []dnsmessage.Resource, hostName dnsmessage.Name) (ips []netip.Addr) {
	for _, r := range records {
		if r.Header.TTL == 0 || !sameName(r.Header.Name, hostName) {
			continue
		}
		switch body := r.Body.(type) {
		case *dnsmessage.AResource:
			ips = append(ips, netip.AddrFrom4(body.A))
		case *dnsmessage.AAAAResource:
			ips = append(ips, netip.AddrFrom16(body.AAAA).Unmap())
		}
	}
	return ips[:min(len(ips), maxAddresses)]
}

// parseGoodbyes returns the IDs of the games that a response withdraws.
func parseGoodbyes(records []dnsmessage.Resource) (ids []string) {
	for _, r := range records {
		if ptr, isPTR := r.Body.(*dnsmessage.PTRResource); isPTR && r.Header.TTL == 0 {
			if host, ours := parseInstance(ptr.PTR); ours {
				ids = append(ids, host.ID)
			}
		}
	}
	return ids
}
