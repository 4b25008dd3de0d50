"""A mail server on loopback that accepts, refuses or hangs, as the test chooses."""

import email
import email.policy
import socketserver
import threading


class MailServer(socketserver.ThreadingTCPServer):
    """`answers` replaces the answer to a command, to "GREETING" or to "MESSAGE". None is never answered."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Conversation)
        self.port = self.server_address[1]
        self.answers = {}
        self.received = []  # also those that it then refused
        self.on_message = lambda: None

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=[0.01]).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()


class Conversation(socketserver.StreamRequestHandler):
    timeout = 30

    def handle(self):
        self.answer("GREETING", "220 Ready")
        while line := self.rfile.readline():
            command = line[:4].decode().upper()
            self.answer(command, {"DATA": "354 Go on", "QUIT": "221 Bye"}.get(command, "250 OK"))
            if command == "DATA":
                lines = iter(self.rfile.readline, b".\r\n")
                message = b"".join(each.removeprefix(b".") for each in lines)
                self.server.received.append(email.message_from_bytes(message, policy=email.policy.default))
                self.server.on_message()
                self.answer("MESSAGE", "250 Queued")

    def answer(self, step, usual):
        if (text := self.server.answers.get(step, usual)) is None:
            self.rfile.read()  # until the client gives up
        else:
            self.wfile.write(f"{text}\r\n".encode())
