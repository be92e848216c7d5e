"""A DNS server on loopback that knows only SRV records, and takes the place of the system's."""

import asyncio
import contextlib

import dns.asyncresolver
import dns.message
import dns.rcode
import dns.rrset


@contextlib.asynccontextmanager
async def name_server(monkeypatch):
    """Yields the records by name, for the test to fill, and the names that were asked for."""
    records, questions = {}, []

    class Answering(asyncio.DatagramProtocol):
        def datagram_received(self, data, sender):
            query = dns.message.from_wire(data)
            reply, name = dns.message.make_response(query), str(query.question[0].name)
            questions.append(name)
            if record := records.get(name):
                reply.answer.append(dns.rrset.from_text(name, 0, "IN", "SRV", record))
            else:
                reply.set_rcode(dns.rcode.NXDOMAIN)
            transport.sendto(reply.to_wire(), sender)

    transport, _ = await asyncio.get_running_loop().create_datagram_endpoint(Answering, local_addr=("127.0.0.1", 0))
    resolver = dns.asyncresolver.Resolver(configure=False)
    resolver.port = transport.get_extra_info("sockname")[1]
    resolver.nameservers = ["127.0.0.1"]
    monkeypatch.setattr(dns.asyncresolver, "default_resolver", resolver)
    with contextlib.closing(transport):
        yield records, questions
