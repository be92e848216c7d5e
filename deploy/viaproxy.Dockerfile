# A release of ViaProxy. Its own image follows its main branch, where the flags change.
FROM eclipse-temurin:25-jre-alpine
ARG VERSION
ADD --chmod=644 https://github.com/ViaVersion/ViaProxy/releases/download/v${VERSION}/ViaProxy-${VERSION}.jar /ViaProxy.jar
RUN adduser -D -u 1000 viaproxy
USER viaproxy
WORKDIR /home/viaproxy
ENTRYPOINT ["java", "-jar", "/ViaProxy.jar"]
